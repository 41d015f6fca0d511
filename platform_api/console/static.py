"""Whatever no route takes: the console's files, and its page for any address that it routes itself."""

from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from platform_api.web.problems import Problem

DIST = Path(__file__).parent / "dist"


class _Console(StaticFiles):
    async def check_config(self) -> None:
        """The API also runs from a checkout in which the console has not been built."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        # Assets are named by their content. A missing one is an older release's, and HTML would not stand in for it.
        asset = path.startswith("assets/")
        try:
            response = await super().get_response(path, scope)
        except HTTPException:
            if asset:
                raise
            if self.lookup_path("index.html")[1] is None:
                raise Problem(404, "the console is not built; run `make console`") from None
            response = await super().get_response("index.html", scope)
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable" if asset else "no-cache"
        return response


def console(folder: Path = DIST) -> ASGIApp:
    files = GZipMiddleware(_Console(directory=folder, check_dir=False), compresslevel=5)

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") not in ("GET", "HEAD") or f"{scope['path']}/".startswith("/api/"):
            raise Problem(404, f"there is no route {scope['path']}; /openapi.json lists them")
        await files(scope, receive, send)

    return serve
