from annotation.models.people import Token, User, digest_of

LINK_PURPOSES = (Token.Purpose.SETUP, Token.Purpose.INVITATION, Token.Purpose.RESET)


def link_token(secret: str) -> Token | None:
    tokens = Token.objects.usable().filter(purpose__in=LINK_PURPOSES, digest=digest_of(secret))
    return tokens.filter(project__deleted_at=None).first()


def stored_username(typed: str) -> str:
    """Phones capitalise the first letter of a name."""
    user = User.objects.filter(username__iexact=typed).first()
    return user.username if user else typed.lower()
