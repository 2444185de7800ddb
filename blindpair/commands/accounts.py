from typing import Annotated

import typer

from analysis.errors import InputError
from blindpair.commands import app
from blindpair.commands.data_dir import DataDir
from blindpair.installation import DEFAULT_ADDRESS, start_django


@app.command()
def reset_password(
    username: Annotated[str, typer.Argument(help="The name they sign in with.")],
    data_dir: DataDir = None,
) -> None:
    """Print a one-time link with which someone chooses a new password."""
    start_django(data_dir)
    from django.conf import settings

    from annotation.actions.tokens import issue_reset_link
    from annotation.models.people import User
    from blindpair.upgrading import require_current_database

    require_current_database()
    user = User.objects.filter(username__iexact=username).first()
    if user is None:
        names = ", ".join(User.objects.order_by("pk").values_list("username", flat=True)[:20])
        raise InputError(
            f"Nobody is called “{username}”.", f"The first accounts are: {names or 'none'}."
        )
    print(f"{settings.PUBLIC_URL or DEFAULT_ADDRESS}/reset/{issue_reset_link(user)[1]}")
