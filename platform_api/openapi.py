"""`python -m platform_api.openapi` prints the schema, with no server running."""

import json

from platform_api.app import create_app

if __name__ == "__main__":
    print(json.dumps(create_app(None).openapi(), indent=2))
