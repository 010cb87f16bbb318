package transport

import (
	"net/http"
	"testing"
	"time"
)

func TestBackOff(t *testing.T) {
	asking := func(status int, text string) *Response {
		return &Response{Status: status, Header: http.Header{"Retry-After": {text}}}
	}
	in := func(d time.Duration) string { return time.Now().Add(d).UTC().Format(http.TimeFormat) }
	const ms, s = time.Millisecond, time.Second
	for name, c := range map[string]struct {
		try         int
		response    *Response
		least, most time.Duration
	}{
		"first":           {0, nil, 100 * ms, 150 * ms},
		"doubled":         {3, nil, 800 * ms, 1200 * ms},
		"capped":          {1000, nil, 5 * s, 7500 * ms},
		"seconds":         {0, asking(429, "20"), 20 * s, 22500 * ms},
		"no pause":        {9, asking(503, "0"), 100 * ms, 150 * ms},
		"date":            {0, asking(503, in(time.Minute)), 50 * s, 62500 * ms},
		"past date":       {9, asking(503, in(-time.Minute)), 100 * ms, 150 * ms},
		"malformed":       {3, asking(429, "-1"), 800 * ms, 1200 * ms},
		"not a busy code": {0, asking(409, "20"), 100 * ms, 150 * ms},
	} {
		if pause := backOff(c.try, c.response); pause < c.least || pause > c.most {
			t.Errorf("%s: a pause of %s", name, pause)
		}
	}
}
