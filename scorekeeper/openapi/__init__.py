"""The API in OpenAPI 3.1. Its limits and its house rules come from the code that enforces them."""
