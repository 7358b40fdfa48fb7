// What a window remembers through a reload.

export class Memory {
  constructor(name) {
    this.name = `gmkit ${name}`;
  }

  get(key) {
    try {
      return JSON.parse(sessionStorage.getItem(`${this.name} ${key}`));
    } catch {
      return null; // the browser keeps nothing for this site
    }
  }

  set(key, value) {
    try {
      sessionStorage.setItem(`${this.name} ${key}`, JSON.stringify(value));
    } catch {
      // It keeps nothing, or is full. The page itself still holds everything.
    }
  }
}
