"""`/openapi.json`, and `/docs` on a Swagger UI that needs no internet."""

import gzip
from functools import partial
from importlib.metadata import distribution
from importlib.resources import files

from starlette.responses import FileResponse, HTMLResponse, Response

from rollwright.api.call import Call
from rollwright.api.endpoint import Endpoint
from rollwright.api.replies import tagged

# The document takes seconds to make, so scripts/contracts.py makes it beforehand.
_DOCUMENT = (files(__package__) / "openapi.json.gz").read_bytes()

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


async def _document(call: Call) -> Response:
    if "gzip" in (call.header(b"accept-encoding") or ""):
        body, headers = _DOCUMENT, {"content-encoding": "gzip"}
    else:
        body, headers = gzip.decompress(_DOCUMENT), {}
    reply = Response(body, media_type="application/json", headers=headers)
    reply = tagged(reply, call.header(b"if-none-match"))
    reply.headers["vary"] = "Accept-Encoding"
    return reply


async def _page(_: Call) -> Response:
    return HTMLResponse(_PAGE)


async def _asset(name: str, _: Call) -> Response:
    return FileResponse(str(distribution("swagger-ui-py").locate_file(f"swagger_ui/static/{name}")))


ENDPOINTS = (
    Endpoint("GET", "/openapi.json", _document),
    Endpoint("GET", "/docs", _page),
    *(
        Endpoint("GET", f"/docs/{name}", partial(_asset, name))
        for name in ("swagger-ui.css", "swagger-ui-bundle.js")
    ),
)
