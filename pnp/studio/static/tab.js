// This tab's name, which it keeps over a reload, and the drafts that are stored under that name.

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

export async function openTab(project) {
  const name = await findName(project);
  const key = `${name} ${project}`;
  sessionStorage.setItem(project, name);
  return {
    name,
    loadDrafts: () => JSON.parse(localStorage.getItem(key) ?? "[]"),
    storeDrafts(drafts) {
      if (drafts.length) localStorage.setItem(key, JSON.stringify(drafts));
      else localStorage.removeItem(key);
    },
  };
}
