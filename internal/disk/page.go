package disk

// PageOpening is how every page that we write starts.
const PageOpening = "<!doctype html>"
