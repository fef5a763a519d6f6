"""What the page can ask for."""

import asyncio
import os
import shlex
import subprocess
import time
from contextlib import suppress
from typing import Any
from urllib.parse import quote

from msgspec import DecodeError, Raw, json
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, HTMLResponse, Response
from starlette.routing import Mount, Route

from pnp.errors import PnpError
from pnp.pages import Page
from pnp.studio.choices import LIMITS, choices, names_in
from pnp.studio.drawings import Drawings
from pnp.studio.emoji import emoji_list, emoji_picture
from pnp.studio.originals import for_a_browser
from pnp.studio.own_languages import language_names
from pnp.studio.page import page_in, static_files
from pnp.studio.problems import Refused, shown_error, shown_warning
from pnp.studio.samples import sample
from pnp.studio.studio import Change, Studio
from pnp.studio.uploads import MAX_UPLOAD, copy_class_list, copy_picture
from pnp.studio.words import browser_language, words_in

MAX_CHANGE = 400_000  # bytes
MIN_SIDE, MAX_SIDE = 16, 1400  # pixels, of a picture
LOOK_EVERY, LONGEST_WAIT = 0.1, 20  # seconds
_LASTING = {"Cache-Control": "private, max-age=86400, immutable"}
# How each kind of upload is copied, and the message for one that cannot be.
_UPLOADS = {"picture": (copy_picture, "problem.picture"), "class-list": (copy_class_list, "problem.list")}


def make_app(studio: Studio, token: str) -> Starlette:
    routes = [
        Route("/", _page),
        Route("/static/{name}", _static),
        Route("/setup", _setup),
        Route("/state", _state),
        Route("/change", _change, methods=["POST"]),
        Route("/undo", _undo, methods=["POST"]),
        Route("/redo", _undo, methods=["POST"]),
        Route("/upload/{kind}", _upload, methods=["POST"]),
        Route("/words/{lang}", _words),
        Route("/languages", _languages),
        Route("/page/{id}", _drawing),
        Route("/sample/{part}/{theme}/{lang}", _sample),
        Route("/bitmap/{id}/{layer}", _bitmap),
        Route("/original/{id}/{side:int}", _original),
        Route("/emoji", _emoji),
        Route("/emoji/{number:int}", _emoji_picture),
        Route("/download", _download),
    ]
    app = Starlette(
        routes=[Mount(f"/{token}", routes=routes)],
        exception_handlers={Refused: _refused, DecodeError: _malformed, ClientDisconnect: _malformed},
    )
    app.state.studio = studio
    app.state.drawings = Drawings()
    return app


def _studio(request: Request) -> Studio:
    studio: Studio = request.app.state.studio
    return studio


def _drawings(request: Request) -> Drawings:
    drawings: Drawings = request.app.state.drawings
    return drawings


def _tab(request: Request) -> str:
    """Each browser tab names itself, so that it undoes only its own changes."""
    return request.headers.get("x-tab", "")[:100]


def _json(content: object, status: int = 200) -> Response:
    return Response(json.encode(content), status, media_type="application/json")


async def _body(request: Request, most: int) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most:
            raise HTTPException(413, f"The limit is {most / 1e6:g} MB.")
    return bytes(body)


def _refused(_: Request, error: Exception) -> Response:
    assert isinstance(error, Refused)
    return _json({"problem": error.reason}, 422)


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
    folder = os.path.abspath(_studio(request).folder)
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return _json(
        {
            "words": words_in(lang),
            "names": names_in(lang),
            "limits": LIMITS,
            "folder": os.path.basename(folder),
            "command": join(["pnp", "studio", folder]),
        }
    )


async def _state(request: Request) -> Response:
    """Waits until there is a later version than `after`. The files are watched only while a page waits."""
    studio = _studio(request)
    after = request.query_params.get("after")
    deadline = time.monotonic() + LONGEST_WAIT
    while after and not studio.has_news_for(_tab(request), after) and time.monotonic() < deadline:
        await asyncio.sleep(LOOK_EVERY)
        if await request.is_disconnected():
            raise ClientDisconnect
        await run_in_threadpool(studio.work_behind)
    return _json({"state": await run_in_threadpool(studio.state, _tab(request), not after)})


async def _change(request: Request) -> Response:
    """The answer brings the page in view with it, which saves the browser asking."""
    studio = _studio(request)
    change = json.decode(await _body(request, MAX_CHANGE), type=Change)

    def work() -> Response:
        outcome = studio.change(_tab(request), change, _language(request))
        state = studio.state(_tab(request))
        answer: dict[str, Any] = {"outcome": outcome, "state": state}
        if state["behind"] and change.page in range(len(state["pages"])):
            id = state["pages"][change.page]["id"]
            if page := _page_called(request, id):
                answer["drawings"] = {id: Raw(_drawings(request).of(page))}
        return _json(answer)

    return await run_in_threadpool(work)


def _undo(request: Request) -> Response:
    studio = _studio(request)
    outcome = studio.undo(_tab(request), again=request.url.path.endswith("redo"))
    return _json({"outcome": outcome, "state": studio.state(_tab(request))})


async def _upload(request: Request) -> Response:
    if request.path_params["kind"] not in _UPLOADS:
        raise HTTPException(404)
    copy, message = _UPLOADS[request.path_params["kind"]]
    name = request.query_params.get("name", "")[-200:]
    data = await _body(request, MAX_UPLOAD)
    try:
        file, warnings = await run_in_threadpool(copy, name, data, _studio(request).folder)
    except PnpError as error:
        is_in_upload = error.problem.file == name
        raise Refused(
            shown_error(error.problem, "", message if is_in_upload else "problem.cannot_save")
        ) from None
    return _json({"file": file, "warnings": [shown_warning(warning, "") for warning in warnings]})


def _words(request: Request) -> Response:
    return _json(_studio(request).words(request.path_params["lang"]))


def _languages(request: Request) -> Response:
    return _json(language_names(_language(request)))


def _page_called(request: Request, id: str) -> Page | None:
    proof = _studio(request).builder.proof
    return proof.by_id.get(id) if proof else None


def _vectors(request: Request, page: Page | None) -> Response:
    if page is None:  # it has changed since it was asked for, or cannot be built
        return Response(status_code=204)
    return Response(_drawings(request).of(page), media_type="application/json")


def _drawing(request: Request) -> Response:
    return _vectors(request, _page_called(request, request.path_params["id"]))


def _sample(request: Request) -> Response:
    folder = _studio(request).folder
    part, theme, lang = (request.path_params[key] for key in ("part", "theme", "lang"))
    known = choices(folder)
    is_known = part in known["parts"] and theme in known["theme"] and lang in known["lang"]
    return _vectors(request, sample(folder, part, theme, lang) if is_known else None)


async def _bitmap(request: Request) -> Response:
    """A JPEG file, or rows of pixels, which the browser inflates."""
    bitmap = _drawings(request).bitmap(request.path_params["id"])
    if bitmap is None:
        raise HTTPException(404)
    is_alpha = request.path_params["layer"] == "alpha"
    if bitmap.jpeg and not is_alpha:
        return Response(bitmap.data, media_type="image/jpeg")
    rows = bitmap.alpha if is_alpha else bitmap.data
    return Response(rows, media_type="application/octet-stream", headers={"Content-Encoding": "deflate"})


def _original(request: Request) -> Response:
    paths = dict(_studio(request).builder.snapshot.originals.values())
    side = min(max(request.path_params["side"], MIN_SIDE), MAX_SIDE)
    if request.path_params["id"] in paths:
        with suppress(PnpError):  # the build reports it
            data, media_type = for_a_browser(paths[request.path_params["id"]], side)
            return Response(data, media_type=media_type, headers=_LASTING)
    return Response(status_code=204)


def _emoji(_: Request) -> Response:
    return _json(emoji_list())


def _emoji_picture(request: Request) -> Response:
    path = emoji_picture(request.path_params["number"])
    if path is None:
        raise HTTPException(404)
    return FileResponse(path, media_type="image/svg+xml", headers=_LASTING)


def _download(request: Request) -> Response:
    name, data = _studio(request).download()
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}"}
    return Response(data, media_type="application/pdf", headers=headers)
