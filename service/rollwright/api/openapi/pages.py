"""`/openapi.json`, and `/docs` on a Swagger UI that needs no internet."""

import asyncio
import gzip
from functools import partial
from importlib.metadata import distribution

import orjson
from starlette.responses import FileResponse, HTMLResponse, Response

from rollwright.api.call import Call
from rollwright.api.endpoint import Endpoint
from rollwright.api.openapi.document import document
from rollwright.api.replies import tagged

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Rollwright API</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="docs/swagger-ui.css">
<div id="docs"></div>
<script src="docs/swagger-ui-bundle.js"></script>
<script>
SwaggerUIBundle({
  url: "openapi.json", dom_id: "#docs", validatorUrl: null, deepLinking: true,
  defaultModelsExpandDepth: -1,
});
</script>
</html>
"""


def _gzipped_document() -> bytes:
    return gzip.compress(orjson.dumps(document()), mtime=0)


class _Document:
    """It takes a second to make, so a worker process makes it, once."""

    def __init__(self) -> None:
        self._gzipped = b""
        self._making = asyncio.Lock()

    async def __call__(self, call: Call) -> Response:
        async with self._making:
            self._gzipped = self._gzipped or await call.service.calculators.run(_gzipped_document)
        if "gzip" in (call.header(b"accept-encoding") or ""):
            body, headers = self._gzipped, {"content-encoding": "gzip"}
        else:
            body, headers = gzip.decompress(self._gzipped), {}
        reply = Response(body, media_type="application/json", headers=headers)
        reply = tagged(reply, call.header(b"if-none-match"))
        reply.headers["vary"] = "Accept-Encoding"
        return reply


async def _page(_: Call) -> Response:
    return HTMLResponse(_PAGE)


async def _asset(name: str, _: Call) -> Response:
    return FileResponse(str(distribution("swagger-ui-py").locate_file(f"swagger_ui/static/{name}")))


ENDPOINTS = (
    Endpoint("GET", "/openapi.json", _Document()),
    Endpoint("GET", "/docs", _page),
    *(
        Endpoint("GET", f"/docs/{name}", partial(_asset, name))
        for name in ("swagger-ui.css", "swagger-ui-bundle.js")
    ),
)
