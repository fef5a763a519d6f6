// This tab's name, which it keeps over a reload, and what the browser keeps for it and its project.

const PATIENCE = 1000; // milliseconds, for the page before a reload to let go of the name

/** Resolves to whether no other open tab has the name. If so, this one has it from now on. */
function claim(name, options) {
  return new Promise((resolve) => {
    const hold = (lock) => {
      resolve(Boolean(lock));
      return lock && new Promise(() => {});
    };
    navigator.locks.request(name, options, hold).catch(() => resolve(false));
  });
}

/** A new tab takes over from a closed one that left drafts in the same project. */
async function findName(project) {
  const own = sessionStorage.getItem(project);
  if (own && await claim(own, { signal: AbortSignal.timeout(PATIENCE) })) return own;
  const withDrafts = Object.keys(localStorage).filter((key) => key.endsWith(` ${project}`));
  for (const name of [...withDrafts.map((key) => key.split(" ")[0]), crypto.randomUUID()]) {
    if (await claim(name, { ifAvailable: true })) return name;
  }
}

/** A list that the browser keeps. An empty one leaves nothing behind. */
function keptList(key) {
  return {
    load: () => JSON.parse(localStorage.getItem(key) ?? "[]"),
    store(items) {
      if (items.length) localStorage.setItem(key, JSON.stringify(items));
      else localStorage.removeItem(key);
    },
  };
}

export async function openTab(project) {
  const name = await findName(project);
  sessionStorage.setItem(project, name);
  return { name, drafts: keptList(`${name} ${project}`), leftOut: keptList(`${project}\nleft out`) };
}
