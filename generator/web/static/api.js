// Talking to the server. A refusal becomes an error whose message is fit to show.

async function post(path, type, body) {
  let response;
  try {
    response = await fetch(`/api/${path}`, { method: "POST", headers: { "Content-Type": type }, body });
  } catch {
    throw new Error("The workbench does not answer. Is “verseloom serve” still running?");
  }
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

export const call = (name, asked = {}) => post(name, "application/json", JSON.stringify(asked));

export function upload(name, file, mostBytes) {
  // The server would refuse it too, but a browser that is still sending does not hear why.
  if (file.size > mostBytes) {
    throw new Error(`${file.name} is over ${mostBytes / 1e6} MB. Load it with “verseloom serve -c”.`);
  }
  return post(`${name}?name=${encodeURIComponent(file.name)}`, "application/octet-stream", file);
}
