// Tells the user when work is not being kept, or when two tabs have changed the same thing.
import { byId, notify } from "../dom";
import { Progress } from "./progress";
import { Project } from "./project";
import { store } from "./store";

const troubles = {
  blocked: `This browser's storage is turned off, so your work is not being kept. Use "My work" to save it to a file.`,
  full: `This browser's storage is full, so your work is not being kept. In "My work", save it or make room.`,
};

function showTrouble(): void {
  const banner = byId("storage");
  const words = store.trouble ? troubles[store.trouble] : "";
  banner.hidden = !words;
  if (banner.textContent !== words) banner.textContent = words; // or a screen reader repeats it at each key
}

function keepBoth(key: string, theirs: string): void {
  const [inProject, inCourse] = [Project.fileAt(key), Progress.answerAt(key)];
  if (inProject) {
    const { project, file } = inProject;
    const copy = project.add(file.replace(/(\.[^./]*)?$/, "_other_tab$1"), theirs);
    notify(`Another tab changed ${file} too. Its version is kept as ${copy}, in ${project.name}.`);
  } else if (inCourse) {
    inCourse.progress.keep(inCourse.name, theirs);
    notify(`Another tab changed ${inCourse.name}.pl too. Its version is kept under "Earlier answers".`);
  }
}

let askedToPersist = false;

/** Asks the browser not to clear the storage by itself. Firefox asks the user in turn, so this waits for some work. */
export function askToPersist(): void {
  if (askedToPersist || !("storage" in navigator)) return; // a page that came by plain HTTP has no such thing
  askedToPersist = true;
  navigator.storage.persist().catch(() => undefined); // "My work" has the file for when it says no
}

export function watchStorage(): void {
  store.onTrouble = showTrouble;
  store.onConflict = keepBoth;
  showTrouble();
  let edited = false;
  for (const type of ["keydown", "input", "drop"]) addEventListener(type, () => (edited = true), true);
  addEventListener("beforeunload", (event) => {
    if (store.trouble && edited) event.preventDefault();
  });
}
