package build

import "sync"

// A Memo holds values that are computed at most once with success.
type Memo struct{ entries sync.Map }

type memoEntry struct {
	sync.Mutex
	value any
}

// Once computes a value for the first caller with that key, and gives it to
// all. A failure is not shared: it may name one bot, or come from one context.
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
