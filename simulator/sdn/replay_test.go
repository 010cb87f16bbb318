package sdn_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"terraform-provider-zvirt/simulator/sdn/sdntest"
)

type exchange struct {
	Step, Method, Path string
	Request            json.RawMessage
	Status             int
	Response           any
}

var (
	anyID = regexp.MustCompile(`[0-9a-f]{8}([-_][0-9a-f]{4}){3}[-_][0-9a-f]{12}`)
	// generated values differ at each run.
	generated = regexp.MustCompile(`^(\d{4}-\d\d-\d\dT.*|https?://.*|02(:[0-9a-f]{2}){5}|0{31}\d|token-of-.*|Expecting value.*)$`)
)

// ids maps the recording's ids to this run's.
type ids map[string]string

func (m ids) translate(text string) string {
	return anyID.ReplaceAllStringFunc(text, func(id string) string {
		if ours, ok := m[id]; ok {
			return ours
		}
		return id
	})
}

// match compares JSON values in any list order, and learns new ids as it goes.
func (m ids) match(want, got any) bool {
	switch want := want.(type) {
	case map[string]any:
		got, ok := got.(map[string]any)
		if !ok || len(got) != len(want) {
			return false
		}
		for key := range want {
			if value, present := got[key]; !present || !m.matchField(key, want[key], value) {
				return false
			}
		}
		return true
	case []any:
		got, ok := got.([]any)
		if !ok || len(got) != len(want) {
			return false
		}
		for _, item := range want {
			at := slices.IndexFunc(got, func(candidate any) bool { return maps.Clone(m).match(item, candidate) })
			if at < 0 {
				return false
			}
			m.match(item, got[at])
			got = slices.Delete(slices.Clone(got), at, at+1)
		}
		return true
	case string:
		got, ok := got.(string)
		if _, known := m[want]; ok && !known && anyID.FindString(want) == want && anyID.MatchString(got) {
			m[want] = got
		}
		return ok && (m.translate(want) == got || generated.MatchString(want) && generated.MatchString(got))
	}
	return want == got
}

func (m ids) matchField(key string, want, got any) bool {
	if key == "message" {
		want, got = anyID.ReplaceAllString(fmt.Sprint(want), "ID"), anyID.ReplaceAllString(fmt.Sprint(got), "ID")
	}
	return m.match(want, got)
}

// forgetLateAddress evens out a dynamic address, which a write's answer may or may not show.
func forgetLateAddress(step exchange, got any) {
	if step.Method == http.MethodGet || step.Status >= http.StatusBadRequest || bytes.Contains(step.Request, []byte("fixed_ips")) {
		return
	}
	for _, body := range []any{step.Response, got} {
		envelope, _ := body.(map[string]any)
		if port, ok := envelope["port"].(map[string]any); ok {
			port["fixed_ips"] = nil
		}
	}
}

func send(t *testing.T, s *sdntest.SDN, method, url, token, body string) (status int, reply any) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, url, strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	request.Header.Set("X-Auth-Token", token)
	response, err := s.HTTPClient().Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if err := json.NewDecoder(response.Body).Decode(&reply); err != nil && err != io.EOF {
		t.Fatal(err)
	}
	return response.StatusCode, reply
}

func TestReplayOfTheRealService(t *testing.T) {
	directory := os.Getenv("ZVIRT_RECORDINGS")
	if directory == "" {
		t.Skip("ZVIRT_RECORDINGS is not set")
	}
	recording, err := os.ReadFile(filepath.Join(directory, "sdn-recordings.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	sdntest.OnBoth(t, func(t *testing.T, s *sdntest.SDN) {
		known := ids{}
		for i, line := range bytes.Split(bytes.TrimSpace(recording), []byte("\n")) {
			var step exchange
			if err := json.Unmarshal(line, &step); err != nil {
				t.Fatal(err)
			}
			base, token, body := s.URL, "token-of-"+sdntest.Admin, string(step.Request)
			if strings.Contains(step.Step, "identity port") {
				base = strings.TrimSuffix(s.AuthURL, "/v2.0/")
			}
			if strings.Contains(step.Step, "without X-Auth-Token") {
				token = ""
			}
			_ = json.Unmarshal(step.Request, &body) // A request recorded as a string is sent raw.
			if s.OVN != nil && step.Method == http.MethodGet {
				s.OVN.Sync()
			}
			status, got := send(t, s, step.Method, base+known.translate(step.Path), token, known.translate(body))
			forgetLateAddress(step, got)
			if status != step.Status || !known.match(step.Response, got) {
				want := known.translate(fmt.Sprint(step.Response))
				t.Fatalf("line %d, %s:\nwant %d %s\n got %d %v", i+1, step.Step, step.Status, want, status, got)
			}
		}
	})
}
