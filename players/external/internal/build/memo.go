package build

import "sync"

// A Memo remembers computed values by key. Its zero value is ready for concurrent use with [Once].
type Memo struct{ entries sync.Map }

type memoEntry struct {
	sync.Mutex
	value any
}

// Once returns the value for key, and computes it if no earlier call has. An error is not
// remembered, because it may be about one bot, or come from one caller's context.
func Once[T any](m *Memo, key string, compute func() (T, error)) (T, error) {
	stored, _ := m.entries.LoadOrStore(key, &memoEntry{})
	entry := stored.(*memoEntry)
	entry.Lock()
	defer entry.Unlock()

	value, known := entry.value.(T)
	if known {
		return value, nil
	}

	value, err := compute()
	if err == nil {
		entry.value = value
	}
	return value, err
}
