"""The first admin and their first token, for whoever installs Moorage. There is no default password."""

from sqlalchemy import delete, select, update
from sqlalchemy.dialects.postgresql import insert

from platform_api.auth.passwords import HASHER, matches
from platform_api.auth.tokens import mint
from platform_core.db.blocking import transaction
from platform_core.db.records import tokens, users

MIN_PASSWORD = 8


def ensure_admin(database_url: str, username: str, password: str) -> None:
    """Creates the admin, or resets their password. A reset ends their console sessions."""
    if len(password) < MIN_PASSWORD:
        raise ValueError(f"a password needs at least {MIN_PASSWORD} characters")
    with transaction(database_url) as connection:
        user = connection.execute(select(users).where(users.c.username == username)).first()
        if user and matches(user.password_hash, password):
            connection.execute(update(users).where(users.c.id == user.id).values(admin=True))
            return
        values = {"password_hash": HASHER.hash(password), "admin": True}
        upsert = insert(users).values(username=username, **values)
        upsert = upsert.on_conflict_do_update(index_elements=[users.c.username], set_=values)
        user_id = connection.execute(upsert.returning(users.c.id)).scalar_one()
        connection.execute(delete(tokens).where(tokens.c.user_id == user_id, tokens.c.name.is_(None)))


def issue_token(database_url: str, username: str, name: str) -> str:
    """A bearer token that does not expire."""
    with transaction(database_url) as connection:
        user_id = connection.scalar(select(users.c.id).where(users.c.username == username))
        if user_id is None:
            raise LookupError(f"there is no user {username}")
        token, store = mint(user_id, name, None)
        connection.execute(store)
    return token
