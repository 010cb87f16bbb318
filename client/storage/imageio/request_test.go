package imageio

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-log/tflogtest"
)

func TestFailuresAreRetriedIfTheyMayPassAndNeverShowTheTicket(t *testing.T) {
	answer := func(status int, text string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Location", "/elsewhere")
			http.Error(w, text, status)
		}
	}
	for name, c := range map[string]struct {
		handler  http.HandlerFunc
		attempts int
		says     string
	}{
		"refused":    {answer(403, "Ticket "+ticketID+" expired"), 1, "refused the upload: Ticket *** expired (HTTP 403)"},
		"redirected": {answer(307, ""), 1, "refused the upload: Temporary Redirect (HTTP 307)"},
		"failing":    {answer(500, "No space left"), 3, "No space left (HTTP 500)"},
		"busy":       {answer(429, ""), 3, "(HTTP 429)"},
		"broken":     {func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }, 3, "cannot be reached"},
		"stalled":    {func(_ http.ResponseWriter, r *http.Request) { hang(r) }, 3, "nothing moved for 1s"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := serve(t, kib)
			s.intercept = func(n int, w http.ResponseWriter, r *http.Request) bool {
				if n > 1 {
					c.handler(w, r)
				}
				return n > 1
			}
			var log bytes.Buffer
			ctx := tflogtest.RootLogger(t.Context(), &log)
			ticket, err := Open(ctx, s.Client(), Limits{Stall: time.Second}, s.ticketURL())
			if err != nil {
				t.Fatal(err)
			}
			message := fmt.Sprint(ticket.Upload(ctx, bytes.NewReader(layout(kib)), kib))
			if attempts := s.requests() - 1; !strings.Contains(message, c.says) || attempts != c.attempts {
				t.Errorf("after %d attempts: %s", attempts, message)
			}
			shown := message + log.String()
			leaked := strings.Contains(shown, ticketID) || strings.Contains(shown, "/images/")
			if leaked || !strings.Contains(shown, "Image service request") {
				t.Errorf("shown: %s", shown)
			}
		})
	}
}

func TestABrokenConnectionRepeatsOnlyItsOwnRange(t *testing.T) {
	image := layout(mib, mib, mib)
	s := serve(t, len(image))
	s.intercept = func(n int, _ http.ResponseWriter, r *http.Request) bool {
		if n == 4 { // the second PUT
			_, _ = io.CopyN(io.Discard, r.Body, kib)
			panic(http.ErrAbortHandler)
		}
		return false
	}
	if err := s.upload(t, patient, image); err != nil || !bytes.Equal(s.disk, image) || s.requests() != 6 {
		t.Errorf("after %d requests: %v, %q", s.requests(), err, s.executed)
	}
}

type slowLink struct{}

func (slowLink) RoundTrip(r *http.Request) (*http.Response, error) {
	for r.Method == http.MethodPut && r.Context().Err() == nil {
		time.Sleep(100 * time.Millisecond)
		if _, err := io.CopyN(io.Discard, r.Body, kib); err != nil {
			break
		}
	}
	return &http.Response{StatusCode: http.StatusOK, Body: http.NoBody}, r.Context().Err()
}

func TestASlowLinkIsNoStall(t *testing.T) {
	t.Parallel()
	slow := &http.Client{Transport: slowLink{}}
	ticket, err := Open(t.Context(), slow, Limits{Stall: time.Second}, "https://host.invalid/images/"+ticketID)
	if err == nil {
		err = ticket.Upload(t.Context(), bytes.NewReader(layout(15*kib)), 15*kib)
	}
	if err != nil {
		t.Error(err)
	}
}

func TestAnInterruptEndsTheRequestWithItsCause(t *testing.T) {
	interrupted := errors.New("interrupted")
	ctx, interrupt := context.WithCancelCause(t.Context())
	s := serve(t, kib)
	s.intercept = func(n int, _ http.ResponseWriter, r *http.Request) bool {
		if n == 1 {
			return false
		}
		interrupt(interrupted)
		return hang(r)
	}
	ticket, err := Open(ctx, s.Client(), Limits{Stall: patient}, s.ticketURL())
	if err != nil {
		t.Fatal(err)
	}
	if err := ticket.Upload(ctx, bytes.NewReader(layout(kib)), kib); !errors.Is(err, interrupted) {
		t.Errorf("got %v", err)
	}
}
