"""The gateway inside a FastAPI application; a Starlette one mounts it in the same way.

Run `uvicorn mount_in_fastapi:app` in this folder, make a key with `dealsift key create`, and open /dealsift/docs.
"""

from fastapi import FastAPI

from dealsift_gateway.app import create_app

app = FastAPI()
app.mount("/dealsift", create_app())


@app.get("/")
def home() -> dict[str, str]:
    return {"prices": "/dealsift/v1/analyze"}
