package rest

import (
	"cmp"
	"compress/gzip"
	"fmt"
	"html"
	"io"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/google/uuid"

	"terraform-provider-zvirt/simulator/core/model"
)

var notInCorrelationID = regexp.MustCompile(`[^0-9a-zA-Z_-]`)

func (s *Server) serveAPI(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if version := r.Header.Get("Version"); err != nil || version != "" && version != "4" {
		w.WriteHeader(http.StatusBadRequest)
		return
	}
	result := s.execute(r, body)
	if result.denial != "" {
		w.Header().Set("WWW-Authenticate", `Basic realm="RESTAPI"`)
		errorPage(w, http.StatusUnauthorized, result.denial)
		return
	}
	s.charge(result.cost)
	w.Header().Set("Correlation-Id", result.correlationID)
	result.send(w, r)
}

// outcome is what a call leaves to be sent once the mutex is released.
type outcome struct {
	reply
	denial        string
	correlationID string
	cost          time.Duration
}

func (s *Server) execute(r *http.Request, body []byte) outcome {
	defer s.Lock()()
	return s.executeAs(s.accountOf(r), r, body)
}

func (s *Server) executeAs(account *model.Account, r *http.Request, body []byte) outcome {
	if account == nil {
		return outcome{denial: "Unauthorized"}
	}
	c := s.newCall(model.Caller{Store: s.store, User: account.User, Authority: r.Host}, r.URL.Query(), r.Header)
	if !c.HoldsRole(func(r *model.Role) bool { return r.Allows(model.Login) }) {
		return outcome{denial: fmt.Sprintf("access_denied: The user %s with profile [internal] "+
			"is not authorized to perform login", c.User.Login())}
	}
	c.Admin = c.HoldsRole(func(r *model.Role) bool { return r.Administrative })
	c.Filtered = c.Flag("filter", "Filter", !c.Admin)
	id := notInCorrelationID.ReplaceAllString(cmp.Or(r.Header.Get("Correlation-Id"), c.query.Get("correlation_id")), "")
	c.correlationID = cmp.Or(id[:min(len(id), 36)], uuid.NewString())
	task := taskOf(r)
	c.Doomed, c.Arrived = task.Fail, task.Arrived
	c.dispatch(r.Method, r.URL.Path, body)
	task.Started = c.steps > 0
	return outcome{reply: c.reply, correlationID: c.correlationID, cost: c.cost(r)}
}

var compressors = sync.Pool{New: func() any {
	w, _ := gzip.NewWriterLevel(nil, gzip.BestSpeed) // the level is valid
	return w
}}

func (o outcome) send(w http.ResponseWriter, r *http.Request) {
	if o.element == nil {
		if o.html {
			w.Header().Set("Content-Type", htmlType)
		}
		w.WriteHeader(o.status)
		_, _ = io.WriteString(w, o.text)
		return
	}
	w.Header().Set("Content-Type", "application/xml;charset=UTF-8")
	if o.status == http.StatusCreated {
		w.Header().Set("Location", "https://"+r.Host+o.element.Href)
	}
	var out io.Writer = w
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		w.Header().Set("Content-Encoding", "gzip")
		compressor := compressors.Get().(*gzip.Writer)
		defer compressors.Put(compressor)
		compressor.Reset(w)
		defer compressor.Close()
		out = compressor
	}
	w.WriteHeader(o.status)
	_, _ = out.Write(o.element.Document()) // the client may have left
}

const htmlType = "text/html;charset=UTF-8"

func htmlPage(text string) string {
	return "<html><head><title>Error</title></head><body>" + html.EscapeString(text) + "</body></html>"
}

func errorPage(w http.ResponseWriter, status int, text string) {
	w.Header().Set("Content-Type", htmlType)
	w.WriteHeader(status)
	_, _ = io.WriteString(w, htmlPage(text)) // the client may have left
}
