"""Announces the venue's `.local` name by multicast DNS, so that devices find the server at a new address."""

from ipaddress import IPv4Address

from zeroconf import AddressResolverIPv4, DNSQuestionType, ServiceInfo, Zeroconf  # type: ignore[attr-defined]

_KIND = "_http._tcp.local."
_ANSWERS_WITHIN = 2000  # milliseconds; a computer that has just answered waits over a second to do so again


def names_for(label: str) -> list[str]:
    """Returns the venue's name, and those for servers that run a copy of its data on the same network."""
    return [f"{label}.local", *(f"{label}-{number}.local" for number in (2, 3, 4))]


class Announcer:
    """Its calls wait for the network, so they need a thread of their own."""

    def __init__(self, names: list[str], port: int) -> None:
        self._names = names
        self._port = port
        self._addresses: list[str] = []
        self._zeroconf: Zeroconf | None = None
        self._held: str | None = None

    def announce(self, addresses: list[str]) -> str | None:
        """Points the first name that is free at these addresses, on their networks only, and returns it."""
        if addresses != self._addresses:
            self.close()
            self._zeroconf = Zeroconf(interfaces=addresses) if addresses else None
            self._addresses = addresses
        if (zeroconf := self._zeroconf) is None:
            return None
        name = next((name for name in self._names if self._is_free(zeroconf, name)), None)
        if name != self._held:
            zeroconf.unregister_all_services()
            if name:
                # Zeroconf would check only the service's name, and it is the computer's that devices ask for.
                zeroconf.register_service(self._service(name), cooperating_responders=True)
            self._held = name
        return name

    def _is_free(self, zeroconf: Zeroconf, name: str) -> bool:
        answers = AddressResolverIPv4(f"{name}.")
        if name == self._held:
            answers.load_from_cache(zeroconf)
        else:
            answers.request(zeroconf, _ANSWERS_WITHIN, DNSQuestionType.QM)
        ours = set(map(IPv4Address, self._addresses))  # other processes on this computer share the name
        others = set(map(IPv4Address, answers.parsed_addresses())) - ours
        # Of two that took the name at the same moment, the lower address keeps it.
        return not others or (name == self._held and min(ours) < min(others))

    def _service(self, name: str) -> ServiceInfo:
        return ServiceInfo(
            _KIND,
            f"{name.removesuffix('.local')} {self._port}.{_KIND}",
            port=self._port,
            properties={"path": "/t/"},
            server=f"{name}.",
            parsed_addresses=self._addresses,
        )

    def close(self) -> None:
        """Withdraws the name."""
        zeroconf, self._zeroconf, self._held, self._addresses = self._zeroconf, None, None, []
        if zeroconf:
            zeroconf.close()
