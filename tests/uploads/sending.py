"""What the upload page's script does."""

import io
import random
import uuid

from PIL import Image


def picture(seed=0):
    """A small bitmap of noise. Every seed gives another file of the same length."""
    saved = io.BytesIO()
    Image.frombytes("L", (64, 48), random.Random(seed).randbytes(64 * 48)).save(saved, "BMP")
    return saved.getvalue()


def send_piece(client, content, start=0, end=None, **fields):
    defaults = {"key": "0" * 32, "name": "a.bmp", "size": len(content), "modified": 10**12}
    piece = {"offset": start, "piece": io.BytesIO(content[start:end])}
    return client.post("/upload/piece/", defaults | piece | fields).json()


def send(client, content, **fields):
    return send_piece(client, content, key=uuid.uuid4().hex, **fields)
