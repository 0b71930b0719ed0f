"""How the service is run. Each setting is a flag and a `ROLLWRIGHT_*` variable."""

from ipaddress import ip_address
from pathlib import Path
from typing import Self

from platformdirs import user_data_path
from pydantic import Field, SecretStr, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="ROLLWRIGHT_", env_ignore_empty=True, frozen=True, hide_input_in_errors=True
    )

    host: str = "127.0.0.1"
    port: int = Field(default=8000, ge=0, le=65535)
    workers: int = Field(default=1, ge=1, le=256)
    redis_url: SecretStr | None = None
    redis_cluster: bool = False
    wait_replicas: int = Field(default=0, ge=0, le=16)
    data_dir: Path = Field(default_factory=lambda: user_data_path("rollwright", appauthor=False))
    admin_key: SecretStr | None = None
    open_signup: bool = False
    rate_limit: int = Field(default=100, ge=0)
    trusted_proxies: str = ""
    access_log: bool = False

    @model_validator(mode="after")
    def _redis_options_need_redis(self) -> Self:
        if self.redis_url is None and (self.redis_cluster or self.wait_replicas):
            raise ValueError("--redis-cluster and --wait-replicas need --redis-url")
        return self

    @property
    def anyone_may_create(self) -> bool:
        return self.open_signup or (self.admin_key is None and _is_loopback(self.host))


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
