"""What a push to viewers is measured against: a bare ASGI broadcast, served by the same uvicorn."""

import asyncio

viewers = []
version = 0


def event():
    return b"id: %d\ndata: %s\n\n" % (version, b"x" * 4096)


async def application(scope, receive, send):
    global version
    if scope["path"] == "/live":
        viewers.append(queue := asyncio.Queue())
        queue.put_nowait(event())
        await send({"type": "http.response.start", "status": 200})
        while True:
            await send({"type": "http.response.body", "body": await queue.get(), "more_body": True})
    if scope["path"] == "/push":
        version += 1
        pushed = event()
        for queue in viewers:
            queue.put_nowait(pushed)
    await send({"type": "http.response.start", "status": 200, "headers": [(b"content-length", b"0")]})
    await send({"type": "http.response.body"})
