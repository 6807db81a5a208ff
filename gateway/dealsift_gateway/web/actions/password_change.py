"""The account's page, on which it changes its password."""

from starlette.responses import Response

from dealsift.store.errors import TooManyAttemptsError, WrongPasswordError
from dealsift_core.errors import InvalidInputError
from dealsift_gateway.web.notices import Notice
from dealsift_gateway.web.passwords import check_password, new_password, remembering
from dealsift_gateway.web.visitor import Visitor


async def show(visitor: Visitor) -> Response:
    return visitor.render("account.html")


async def submit(visitor: Visitor) -> Response:
    try:
        password = new_password(visitor)
        account = await check_password(visitor, visitor.account.name, visitor.form.exact("current"))
        await visitor.call(lambda store: store.passwords.set(account, password, keep_session=visitor.secret))
    except WrongPasswordError:
        return visitor.render("account.html", error=WrongPasswordError("the current password is wrong"))
    except (InvalidInputError, TooManyAttemptsError) as error:
        return visitor.render("account.html", error=error)
    return await remembering(visitor, visitor.redirect("account", Notice.PASSWORD_CHANGED))
