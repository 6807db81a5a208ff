from contextlib import ExitStack

import pytest

from dealsift_gateway.capacity import Shares
from dealsift_gateway.errors import OverloadedError


def test_one_account_leaves_room_for_others_and_gets_its_share_back():
    shares = Shares(4, "its whole share")
    with ExitStack() as held:
        for _ in range(3):
            held.enter_context(shares.holding(1))
        with pytest.raises(OverloadedError, match="whole share"):
            held.enter_context(shares.holding(1))
        held.enter_context(shares.holding(2))
    with shares.holding(1):
        pass
