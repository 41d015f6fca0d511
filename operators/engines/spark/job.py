"""The spec of a `SparkJob`."""

import json
import re
from typing import Annotated, ClassVar, Self

from pydantic import ConfigDict, Field, StringConstraints, field_validator, model_validator

from platform_core.resources.base import rule
from platform_core.resources.job import JobSpec

_OWNED = [
    *("spark.master", "spark.remote", "spark.submit.deployMode", "spark.driver.host", "spark.driver.bindAddress"),
    *("spark.authenticate", "spark.authenticate.secret"),
]
_KEY = "^spark[.][-A-Za-z0-9_.]{1,200}$"
_ELSEWHERE = "^(/|[a-z][a-z0-9]*:)"

_A_KEY = "a key begins with spark. and has only letters, digits, and . _ -"
_NOT_OWNED = f"the cluster decides {', '.join(_OWNED)}"
_AN_APPLICATION = "the application is the name of one of the files, an absolute path, or a URL"

# Spark's launcher drops carriage returns, and no argument can hold a NUL.
_Word = Annotated[str, StringConstraints(pattern=r"^[^\x00\r]*$", max_length=8192)]


class SparkJobSpec(JobSpec):
    """An application that is submitted once. Only `cancel` can change."""

    model_config = ConfigDict(
        json_schema_extra={
            "x-kubernetes-validations": [
                dict(
                    rule(
                        f"self.application.matches('{_ELSEWHERE}')"
                        " || (has(self.files) && self.application in self.files)",
                        _AN_APPLICATION,
                        ".application",
                    )
                ),
                dict(rule(f"!has(self.conf) || self.conf.all(key, key.matches('{_KEY}'))", _A_KEY, ".conf")),
                dict(rule(f"!has(self.conf) || !{json.dumps(_OWNED)}.exists(k, k in self.conf)", _NOT_OWNED, ".conf")),
            ]
        }
    )
    # Half of it is heap, and Spark refuses to start with under 450 MiB.
    least_memory: ClassVar[str] = "1Gi"

    application: Annotated[str, StringConstraints(pattern=r"^[^\x00-\x20]+$", max_length=2048)]
    """A Python file or a jar: the name of one of `files`, an absolute path in the image or under /config, or a URL."""
    main_class: Annotated[str, StringConstraints(pattern=r"^[A-Za-z_$][A-Za-z0-9_$.]*$", max_length=512)] | None = None
    """For a jar whose manifest names none."""
    arguments: Annotated[list[_Word], Field(max_length=128)] = []
    """The application gets each as it is."""
    conf: Annotated[dict[str, _Word], Field(max_length=128)] = {}
    """Spark properties, over those of the cluster's spark-defaults.conf."""

    @field_validator("conf")
    @classmethod
    def _keys_are_the_jobs_to_set(cls, conf: dict[str, str]) -> dict[str, str]:
        for key in conf:
            if key in _OWNED or not re.fullmatch(_KEY, key):
                raise ValueError(f"{key!r} cannot be set: {_NOT_OWNED if key in _OWNED else _A_KEY}")
        return conf

    @model_validator(mode="after")
    def _application_can_be_found(self) -> Self:
        if self.application not in self.files and not re.match(_ELSEWHERE, self.application):
            raise ValueError(_AN_APPLICATION)
        return self
