// One file, piece by piece. Only the server's last answer says that it is saved.

const PAUSES_MS = [1000, 2000, 4000, 8000, 15000];
const STALLED_MS = 300_000;

class Refused extends Error {}

/** Send what is left of an upload, riding out a short loss of the connection. */
export async function send(form, upload, onProgress) {
  let failures = 0;
  for (;;) {
    try {
      const answer = await sendPiece(form, upload, onProgress);
      if (answer.saved) return answer;
      upload.offset = answer.offset;
      failures = 0;
    } catch (error) {
      if (error instanceof Refused || failures === PAUSES_MS.length) throw error;
      await new Promise((resume) => setTimeout(resume, PAUSES_MS[failures++]));
    }
  }
}

async function sendPiece(form, { file, key, offset, isPrivate }, onProgress) {
  const bytes = await file.slice(offset, offset + Number(form.dataset.pieceBytes)).arrayBuffer().catch(() => {
    throw new Refused("This file has changed or gone. Choose it again.");
  });
  const fields = { key, offset, name: file.name, size: file.size, modified: file.lastModified, private: isPrivate };
  const body = new FormData(form);
  for (const [name, value] of Object.entries(fields)) body.set(name, value);
  body.set("piece", new Blob([bytes]));

  // fetch does not report an upload's progress.
  const request = Object.assign(new XMLHttpRequest(), { responseType: "json", timeout: STALLED_MS });
  request.upload.onprogress = ({ loaded, total }) => onProgress(offset + (bytes.byteLength * loaded) / total);
  request.open("post", form.action);
  await new Promise((end) => {
    request.onloadend = end;
    request.send(body);
  });

  if (request.status === 200 && request.response) return request.response;
  if (request.response?.refused) throw new Refused(request.response.refused);
  if (request.status === 200 || request.status === 403) throw new Refused("Not saved. Log in again, then choose it again.");
  throw new Error(request.status ? `Not saved: the server answered ${request.status}.` : "Not saved: the connection was lost.");
}
