package transport

import (
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// script answers each request with the next handler, and with 200 after the last.
func script(t *testing.T, handlers ...http.HandlerFunc) (url string, requests *atomic.Int64) {
	t.Parallel()
	requests = new(atomic.Int64)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if n := int(requests.Add(1)); n <= len(handlers) {
			handlers[n-1](w, r)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL, requests
}

func status(code int, header ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		if len(header) == 2 {
			w.Header().Set(header[0], header[1])
		}
		w.WriteHeader(code)
	}
}

func hangUp(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }

func patient() *Transport {
	return New(&http.Client{Transport: &http.Transport{}}, Options{RetryTimeout: time.Minute})
}

func TestPassingFaultsAreRetried(t *testing.T) {
	url, requests := script(t, status(429), status(502), status(503), status(504), hangUp)
	response, err := patient().Do(t.Context(), Request{Method: "GET", URL: url})
	if err != nil || response.Status != 200 || requests.Load() != 6 {
		t.Errorf("got %+v, %v after %d requests", response, err, requests.Load())
	}
}

func TestRetryAfterIsHonoured(t *testing.T) {
	header := http.Header{"Retry-After": {"7"}}
	if pause := backOff(0, &Response{Status: 429, Header: header}); pause < 7*time.Second || pause > 10*time.Second {
		t.Errorf("the pause is %s", pause)
	}
	if first, second := backOff(3, nil), backOff(3, nil); first == second || first < 800*time.Millisecond {
		t.Errorf("two pauses are %s and %s", first, second)
	}
}

func TestTheJudgeDecidesOnOtherRefusals(t *testing.T) {
	for patience, want := range map[Patience]int{Permanent: 409, Passing: 200} {
		t.Run(fmt.Sprint(patience), func(t *testing.T) {
			url, _ := script(t, status(409))
			judge := func(*Response) Patience { return patience }
			response, err := patient().Do(t.Context(), Request{Method: "POST", URL: url, Judge: judge})
			if err != nil || response.Status != want {
				t.Errorf("got %+v, %v", response, err)
			}
		})
	}
}

func TestWriteWithALostReplyIsRepeatedOnlyIfItDidNotLand(t *testing.T) {
	answer := func(landed bool) func(context.Context) (bool, error) {
		return func(context.Context) (bool, error) { return landed, nil }
	}
	for name, c := range map[string]struct {
		landed   func(context.Context) (bool, error)
		requests int64
		err      error
	}{"no lookup": {nil, 1, ErrReplyLost}, "landed": {answer(true), 1, nil}, "not landed": {answer(false), 2, nil}} {
		t.Run(name, func(t *testing.T) {
			url, requests := script(t, hangUp)
			_, err := patient().Do(t.Context(), Request{Method: "POST", URL: url, Landed: c.landed})
			if !errors.Is(err, c.err) || requests.Load() != c.requests {
				t.Errorf("got %v after %d requests", err, requests.Load())
			}
		})
	}
}

func TestBadRepliesAreRefused(t *testing.T) {
	for says, handler := range map[string]http.HandlerFunc{
		"cut short": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", "1000")
			fmt.Fprint(w, "<vm>")
		},
		"larger than the limit of 128 MiB": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Encoding", "gzip")
			packer, _ := gzip.NewWriterLevel(w, gzip.BestSpeed)
			defer packer.Close()
			for range MaxReplySize>>20 + 1 {
				_, _ = packer.Write(make([]byte, 1<<20))
			}
		},
		"no reply within 50ms": func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() },
	} {
		t.Run(says, func(t *testing.T) {
			url, _ := script(t, handler)
			var options Options
			if strings.Contains(says, "within") {
				options.RequestTimeout = 50 * time.Millisecond
			}
			_, err := New(&http.Client{}, options).Do(t.Context(), Request{Method: "GET", URL: url})
			if err == nil || !strings.Contains(err.Error(), says) {
				t.Errorf("got %v", err)
			}
		})
	}
}

func countingSession(logins *atomic.Int64, err error) *Session {
	return NewSession(func(context.Context) (string, error) {
		if n := logins.Add(1); err == nil {
			return fmt.Sprint("token", n), nil
		}
		return "", err
	}, func(header http.Header, token string) { header.Set("Authorization", token) })
}

func TestRedirectCarriesNoCredentialElsewhere(t *testing.T) {
	var reached, logins atomic.Int64
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { reached.Add(1) }))
	defer elsewhere.Close()
	url, _ := script(t, status(307, "Location", elsewhere.URL))
	request := Request{Method: "POST", URL: url, Body: []byte("password=x"), Session: countingSession(&logins, nil)}
	if response, err := patient().Do(t.Context(), request); err != nil || response.Status != 307 || reached.Load() != 0 {
		t.Errorf("got %+v, %v, and %d requests elsewhere", response, err, reached.Load())
	}
	request.URL = elsewhere.URL
	if _, err := patient().Do(t.Context(), request); err != nil || reached.Load() != 1 {
		t.Errorf("a direct request got %v, and is counted %d times", err, reached.Load())
	}
}

func TestParallelCallsShareOneLoginAndOneRenewal(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "token2" {
			w.WriteHeader(http.StatusUnauthorized)
		}
	}))
	defer server.Close()
	for refusal, want := range map[error]int64{nil: 2, ErrCredentialsRefused: 1} {
		var logins atomic.Int64
		var calls sync.WaitGroup
		transport, session := patient(), countingSession(&logins, refusal)
		for range 20 {
			calls.Go(func() {
				request := Request{Method: "POST", URL: server.URL, Session: session}
				if _, err := transport.Do(t.Context(), request); !errors.Is(err, refusal) {
					t.Errorf("got %v, want %v", err, refusal)
				}
			})
		}
		if calls.Wait(); logins.Load() != want {
			t.Errorf("%d logins with refusal %v", logins.Load(), refusal)
		}
	}
}

func TestSecretsAreMasked(t *testing.T) {
	body := "<vm><name>web</name><root_password>a</root_password><custom_script>b\nb</custom_script>" +
		"<transfer_url x=\"1\">c</transfer_url><custom_script>cut off"
	want := "<vm><name>web</name><root_password>***</root_password><custom_script>***</custom_script>" +
		"<transfer_url x=\"1\">***</transfer_url><custom_script>***"
	if got := mask([]byte(body)); got != want {
		t.Error(got)
	}
}
