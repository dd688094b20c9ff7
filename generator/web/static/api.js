// Talking to the server. A refusal becomes an error whose message is fit to show.

async function post(path, type, body, settings) {
  let response, answer;
  try {
    const headers = { "Content-Type": type };
    response = await fetch(`/api/${path}`, { method: "POST", headers, body, ...settings });
    answer = await response.json();
  } catch {
    throw new Error("The workbench does not answer. Is “verseloom serve” still running?");
  }
  if (!response.ok) throw Object.assign(new Error(answer.error), { columns: answer.columns });
  return answer;
}

/** `settings` are those of `fetch`. */
export function call(name, asked = {}, settings = {}) {
  return post(name, "application/json", JSON.stringify(asked), settings);
}

/** `how` may name a column and an encoding. */
export async function upload(name, file, mostBytes, how = {}) {
  // The server would refuse it too, but a browser that is still sending does not hear why.
  if (file.size > mostBytes) {
    throw new Error(`${file.name} is over ${mostBytes / 1e6} MB. Load it with “verseloom serve -c”.`);
  }
  const query = new URLSearchParams({ name: file.name, ...how });
  return post(`${name}?${query}`, "application/octet-stream", file);
}
