"""What the page can ask for."""

import asyncio
import time
from typing import Any
from urllib.parse import quote

from msgspec import DecodeError, Struct, json
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, HTMLResponse, Response
from starlette.routing import Mount, Route

from pnp.errors import PnpError
from pnp.kit import preview
from pnp.lock import one_at_a_time
from pnp.studio.choices import LIMITS, choices, names_in
from pnp.studio.emoji import emoji_groups, emoji_picture
from pnp.studio.page import page_in, static_files
from pnp.studio.problems import shown_problem
from pnp.studio.proof import original
from pnp.studio.samples import sample
from pnp.studio.studio import Conflict, Studio
from pnp.studio.translation import PREFIX
from pnp.studio.uploads import MAX_UPLOAD, copy_class_list, copy_picture
from pnp.studio.words import browser_language, words_in

MAX_CHANGE = 200_000  # bytes
MIN_WIDTH, MAX_WIDTH = 16, 5000  # pixels
LOOK_EVERY, LONGEST_WAIT = 0.1, 20  # seconds
_LASTING = {"Cache-Control": "private, max-age=86400, immutable"}


class Change(Struct):
    control: str
    value: Any
    was: str
    typing: bool = False
    lang: str = ""


class NewLanguage(Struct):
    tag: str
    was: str


def make_app(studio: Studio, token: str) -> Starlette:
    routes = [
        Route("/", _page),
        Route("/static/{name}", _static),
        Route("/setup", _setup),
        Route("/state", _state),
        Route("/change", _change, methods=["POST"]),
        Route("/undo", _undo, methods=["POST"]),
        Route("/redo", _undo, methods=["POST"]),
        Route("/language", _start_language, methods=["POST"]),
        Route("/upload/{kind}", _upload, methods=["POST"]),
        Route("/words", _words),
        Route("/page/{id}/{width:int}", _picture),
        Route("/tile/{id}/{width:int}", _picture),
        Route("/original/{id}", _original),
        Route("/sample/{part}/{theme}/{lang}", _sample),
        Route("/emoji", _emoji),
        Route("/emoji/{number:int}", _emoji_picture),
        Route("/download", _download),
    ]
    app = Starlette(
        routes=[Mount(f"/{token}", routes=routes)],
        exception_handlers={
            PnpError: _refused,
            Conflict: _conflict,
            DecodeError: _malformed,
            ClientDisconnect: _malformed,
        },
    )
    app.state.studio = studio
    return app


def _studio(request: Request) -> Studio:
    studio: Studio = request.app.state.studio
    return studio


def _json(content: object, status: int = 200) -> Response:
    return Response(json.encode(content), status, media_type="application/json")


async def _body(request: Request, most: int) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most:
            raise HTTPException(413, f"The limit is {most / 1e6:g} MB.")
    return bytes(body)


def _refused(request: Request, error: Exception) -> Response:
    assert isinstance(error, PnpError)
    control, problem = getattr(request.state, "control", ""), error.problem
    if control.startswith(PREFIX) and problem.key.startswith("line"):
        problem = problem._replace(file="", key="")  # the entry is the one in hand
    return _json({"problem": shown_problem(problem, control)}, 422)


def _conflict(request: Request, _: Exception) -> Response:
    return _json({"conflict": True, "state": _studio(request).state()}, 409)


def _malformed(*_: object) -> Response:
    return Response("The studio cannot read this request.", 400, media_type="text/plain")


def _language(request: Request) -> str:
    return browser_language(request.headers.get("accept-language", ""))


def _page(request: Request) -> Response:
    return HTMLResponse(page_in(_language(request)))


def _static(request: Request) -> Response:
    if request.path_params["name"] not in static_files():
        raise HTTPException(404)
    path, media_type = static_files()[request.path_params["name"]]
    return FileResponse(path, media_type=media_type)


def _setup(request: Request) -> Response:
    lang = _language(request)
    return _json({"words": words_in(lang), "names": names_in(lang), "limits": LIMITS})


async def _state(request: Request) -> Response:
    """Waits until there is a later version than `after`. The files are watched only while a page waits."""
    studio, deadline = _studio(request), time.monotonic() + LONGEST_WAIT
    while request.query_params.get("after") == str(studio.version) and time.monotonic() < deadline:
        await asyncio.sleep(LOOK_EVERY)
        if await request.is_disconnected():
            raise ClientDisconnect
        await run_in_threadpool(studio.notice_edits)
    return _json({"state": await run_in_threadpool(studio.fresh_state)})


async def _change(request: Request) -> Response:
    studio, change = _studio(request), json.decode(await _body(request, MAX_CHANGE), type=Change)
    request.state.control = change.control

    def work() -> Response:
        stamp = studio.change(change.control, change.value, change.was, change.typing, change.lang)
        return _json({"stamp": stamp, "state": studio.state()})

    return await run_in_threadpool(work)


def _undo(request: Request) -> Response:
    control = _studio(request).undo(again=request.url.path.endswith("redo"))
    return _json({"control": control, "state": _studio(request).state()})


async def _start_language(request: Request) -> Response:
    studio, asked = _studio(request), json.decode(await _body(request, MAX_CHANGE), type=NewLanguage)
    await run_in_threadpool(studio.start_language, asked.tag, asked.was)
    return _json({"state": await run_in_threadpool(studio.state)})


async def _upload(request: Request) -> Response:
    copy = {"picture": copy_picture, "class-list": copy_class_list}.get(request.path_params["kind"])
    if copy is None:
        raise HTTPException(404)
    name, data = request.query_params.get("name", "")[-200:], await _body(request, MAX_UPLOAD)

    @one_at_a_time
    def work() -> Response:
        file, warnings = copy(name, data, _studio(request).folder)
        return _json({"file": file, "warnings": [shown_problem(one, "", "warning") for one in warnings]})

    return await run_in_threadpool(work)


def _words(request: Request) -> Response:
    return _json(_studio(request).words())


def _picture(request: Request) -> Response:
    proof, width = _studio(request).proof, min(max(request.path_params["width"], MIN_WIDTH), MAX_WIDTH)
    page = proof and proof.by_id.get(request.path_params["id"])
    if not page:
        return Response(status_code=204)  # it has changed since
    if is_tile := "/tile/" in request.url.path:
        return Response(preview(page, width, is_tile), media_type="image/png", headers=_LASTING)
    return Response(preview(page, width), media_type="image/jpeg")


def _original(request: Request) -> Response:
    proof = _studio(request).proof
    path = proof and proof.originals.get(request.path_params["id"])
    if not path:
        return Response(status_code=204)
    data, media_type = original(path)
    return Response(data, media_type=media_type, headers=_LASTING)


def _sample(request: Request) -> Response:
    folder, asked = _studio(request).folder, request.path_params
    known = choices(folder)
    if asked["part"] not in known["parts"] or any(asked[key] not in known[key] for key in ("theme", "lang")):
        return Response(status_code=204)
    data = sample(folder, asked["part"], asked["theme"], asked["lang"])
    return Response(data, 200 if data else 204, media_type="image/jpeg")


def _emoji(_: Request) -> Response:
    return _json(emoji_groups())


def _emoji_picture(request: Request) -> Response:
    path = emoji_picture(request.path_params["number"])
    if path is None:
        raise HTTPException(404)
    return FileResponse(path, media_type="image/svg+xml", headers=_LASTING)


def _download(request: Request) -> Response:
    name, data = _studio(request).download()
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}"}
    return Response(data, media_type="application/pdf", headers=headers)
