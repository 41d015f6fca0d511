import pytest
from pydantic import ValidationError

from platform_core.db.settings import DatabaseSettings
from platform_core.settings import BusSettings


@pytest.mark.parametrize(
    "url",
    [
        "",
        "postgresql+psycopg://a:hunter2@b/c",
        "postgresql://a:hunter2%zz@b/c",
        "postgresql://a:x@hunter2@b/c",
        "postgresql://a:hunter2/x@b/c",
        "postgresql://a:12/hunter2@b/c",
        "postgresql://a:hunter2@[::1/c",
        "postgresql://a:hunter2@b/c?nonsense=1",
    ],
)
def test_a_malformed_database_url_is_refused_and_never_quoted(url):
    with pytest.raises(ValidationError, match="not of the form") as refusal:
        DatabaseSettings(database_url=url)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize("url", ["http://:hunter2@b", "redis://:hunter2/x@b", "redis://:12#hunter2@b"])
def test_a_malformed_redis_url_is_refused_and_never_quoted(url):
    with pytest.raises(ValidationError, match="not of the form") as refusal:
        BusSettings(redis_url=url)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    "url", ["postgres://a:x%40%2F@b:1,c:2/d?sslmode=require", "postgresql:///d?host=/run/a@b", "host=b password=x@/"]
)
def test_libpqs_other_forms_are_accepted(url):
    assert DatabaseSettings(database_url=url).database_url.get_secret_value() == url
