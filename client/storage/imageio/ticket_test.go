package imageio

import (
	"net/http"
	"strings"
	"testing"
	"time"
)

func TestOpenTurnsToTheProxyOnlyIfTheHostFails(t *testing.T) {
	for name, c := range map[string]struct {
		intercept       func(int, http.ResponseWriter, *http.Request) bool
		toHost, toProxy int
	}{
		"answers": {nil, 1, 0},
		"silent":  {func(_ int, _ http.ResponseWriter, r *http.Request) bool { return hang(r) }, 1, 1},
		"broken":  {func(int, http.ResponseWriter, *http.Request) bool { panic(http.ErrAbortHandler) }, 3, 1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			host, proxy := serve(t, 0), serve(t, 0)
			host.intercept = c.intercept
			ticket, err := Open(t.Context(), host.Client(), Limits{Stall: time.Second}, host.ticketURL(), proxy.ticketURL())
			if err != nil {
				t.Fatal(err)
			}
			proxied := ticket.url.String() == proxy.ticketURL()
			if host.requests() != c.toHost || proxy.requests() != c.toProxy || proxied != (c.toProxy > 0) {
				t.Errorf("%d requests to the host and %d to the proxy; proxied: %t", host.requests(), proxy.requests(), proxied)
			}
		})
	}
}

func TestOpenRepeatsNothingOfAMalformedURL(t *testing.T) {
	_, err := Open(t.Context(), &http.Client{}, Limits{Stall: patient}, "", "https://%/images/"+ticketID)
	if err == nil || strings.Contains(err.Error(), ticketID) {
		t.Errorf("got %v", err)
	}
}
