// A drawing only names its pictures. Each is fetched from the kernel once, for as long as its file stays the same.

export class Pictures {
  constructor(connection) {
    this.connection = connection;
    this.addresses = new Map(); // promises, by each picture's file and version
  }

  fill(frame) {
    for (const image of frame.querySelectorAll("img[data-picture]:not([src])")) {
      const { key, picture } = image.dataset;
      if (!this.addresses.has(key)) {
        this.addresses.set(key, this.connection.lookUp("picture", picture).then(URL.createObjectURL));
      }
      this.addresses.get(key).then(
        (address) => image.setAttribute("src", address),
        (error) => {
          image.setAttribute("alt", error.message);
          image.setAttribute("aria-invalid", "true");
        },
      );
    }
  }

  close() {
    for (const address of this.addresses.values()) address.then(URL.revokeObjectURL, () => {});
  }
}
