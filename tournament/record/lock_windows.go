package record

// lockSuffix names a file beside the record, since nobody could read a record that was itself locked.
const lockSuffix = ".lock"
