from tests.routes.core import scheme_file
from tests.routes.table import SIGNED_IN, Route

ROUTES = [
    Route("GET", "builtin-schemes/", SIGNED_IN),
    Route("POST", "scheme-file/", SIGNED_IN, body=scheme_file, format="multipart"),
]
