from ._connection import Connection
from ._deployment import Deployment
from ._leases import Leases
from ._outbox import Outbox
from ._profile import Profile
from ._reporter import Reporter
from ._verifier import SealPolicy, Verifier


class Workplace:
    """All that an agent has on one connection."""

    def __init__(self, profile: Profile, connection: Connection, policy: SealPolicy) -> None:
        if connection.name != profile.name:
            advice = f"Point SPINE_KEY at {profile.name}'s key file."
            raise ValueError(f"This agent is {profile.name}, and its key is {connection.name}'s. {advice}")
        self.profile = profile
        self.connection = connection
        self.reporter = Reporter(profile.name)
        self.deployment = Deployment(connection, profile, self.reporter)
        self.outbox = Outbox(connection)
        self.verifier = Verifier(connection, policy)
        self.leases = Leases(connection)
