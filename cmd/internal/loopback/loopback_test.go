package loopback

import (
	"context"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOnlyItsOwnPageIsAnswered(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	site, err := Listen(ctx, 0)
	require.NoError(t, err)
	bare := site.Address()
	site.RequireToken("secret")
	mux := http.NewServeMux()
	mux.HandleFunc("POST /save", func(http.ResponseWriter, *http.Request) {})
	served := make(chan error)
	go func() { served <- site.Serve(ctx, mux) }()

	own := site.listener.Addr().String()
	for _, c := range []struct {
		address, host, origin string
		status                int
	}{
		{site.Address(), own, "http://" + own, http.StatusOK},
		{site.Address(), "localhost", "", http.StatusOK},
		{site.Address(), "other.example", "http://other.example", http.StatusForbidden},
		{site.Address(), own, "http://127.0.0.1:1", http.StatusForbidden},
		{site.Address(), own, "null", http.StatusForbidden},
		{bare, own, "http://" + own, http.StatusNotFound},
	} {
		request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.address+"save", nil)
		require.NoError(t, err)
		request.Host = c.host
		request.Header.Set("Origin", c.origin)
		response, err := http.DefaultClient.Do(request)
		require.NoError(t, err)
		require.NoError(t, response.Body.Close())
		assert.Equal(t, c.status, response.StatusCode, "%v", c)
	}
	stop()
	assert.ErrorIs(t, <-served, context.Canceled)
}
