"""What each part reads from `MOORAGE_*` variables. A part inherits only the groups that it needs."""

from pathlib import Path

from pydantic import Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="MOORAGE_")


class PartSettings(Settings):
    """What the API, the watchdog and the operators have in common."""

    site: str = Field("local", description="The name of the Kubernetes cluster that this part serves.")
    namespace: str = Field("moorage-system", description="Where the parts keep their Leases.")
    kubeconfig: Path | None = Field(None, description="Unset: $KUBECONFIG, then the pod's ServiceAccount.")
    host: str = Field("127.0.0.1", description="The address to listen on.")
    port: int = Field(8080, description="The port of the API, or of another part's /healthz, /readyz and /metrics.")
    log_level: str = "info"


class DatabaseSettings(Settings):
    database_url: SecretStr = Field(description="postgresql://user:password@host/database")


class BusSettings(Settings):
    redis_url: SecretStr = Field(description="redis://:password@host:port/0")


class ObjectStoreSettings(Settings):
    s3_endpoint: str | None = Field(None, description="Unset: Amazon S3.")
    s3_region: str = "us-east-1"
    s3_bucket: str = "moorage"
    s3_access_key: str
    s3_secret_key: SecretStr
