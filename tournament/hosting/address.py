"""Where `serve` listens, and the names that the site goes by there."""

from dataclasses import dataclass, replace
from typing import Self

from tournament.hosting.network import WILDCARDS, is_local_only


@dataclass(frozen=True)
class Address:
    host: str
    port: int
    # This computer's addresses on its networks, the likeliest first.
    interfaces: tuple[str, ...] = ()

    def preferring(self, interface: str | None) -> Self:
        return replace(self, interfaces=tuple(sorted(self.interfaces, key=lambda each: each != interface)))

    @property
    def local_url(self) -> str:
        return self._url(WILDCARDS.get(self.host, self.host))

    @property
    def lan_urls(self) -> list[str]:
        return [self._url(host) for host in self._lan_hosts]

    @property
    def allowed_hosts(self) -> list[str]:
        return [_bracketed(host) for host in (self.host, *self._lan_hosts)]

    @property
    def _lan_hosts(self) -> tuple[str, ...]:
        if self.host in WILDCARDS:
            return self.interfaces
        return () if is_local_only(self.host) else (self.host,)

    def _url(self, host: str) -> str:
        return f"http://{_bracketed(host)}:{self.port}"


def _bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host
