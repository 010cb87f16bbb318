package sdn

import (
	"bytes"
	"context"
	"crypto/tls"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
)

// NorthboundPath is the path under which Options.Wrap sees a transaction of the embedded database: as a GET if it only reads.
// A status of 400 refuses the transaction, and any other fault cuts the connection.
const NorthboundPath = "/ovn/transact"

// publishDatabase puts TLS in front of socket, since the embedded server has none.
func (s *Service) publishDatabase(socket string) (string, error) {
	listener, err := s.listen(&tls.Config{ClientAuth: tls.RequireAndVerifyClientCert, ClientCAs: s.options.ClientCAs})
	if err != nil {
		return "", err
	}
	ctx, cancel := context.WithCancel(context.Background())
	s.onClose(func() { listener.Close(); cancel() })
	r := relay{plain: forwardTo(socket), transact: forwardTo(socket)}
	if s.options.Wrap != nil {
		r.transact = s.options.Wrap(r.transact)
	}
	go func() {
		for outside, err := listener.Accept(); err == nil; outside, err = listener.Accept() {
			if s.down.Load() {
				outside.Close()
				continue
			}
			s.connections.Add(1)
			go r.serve(ctx, outside)
		}
	}()
	return "ssl:" + s.address(listener), nil
}

// SetNorthboundDown has the embedded database turn new clients away, or take them again.
func (s *Service) SetNorthboundDown(down bool) { s.down.Store(down) }

// forwardTo answers a JSON-RPC message from the database.
func forwardTo(socket string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		inside, err := new(net.Dialer).DialContext(context.WithoutCancel(r.Context()), "unix", socket)
		var reply json.RawMessage
		if err == nil {
			defer inside.Close()
			_, _ = io.Copy(inside, r.Body) // a failure shows in the reply
			err = json.NewDecoder(inside).Decode(&reply)
		}
		if err != nil {
			w.WriteHeader(http.StatusBadGateway)
		}
		_, _ = w.Write(reply)
	})
}

type relay struct{ plain, transact http.Handler }

func (r relay) serve(ctx context.Context, outside net.Conn) {
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	context.AfterFunc(ctx, func() { outside.Close() })
	for messages := json.NewDecoder(outside); ; {
		var message json.RawMessage
		if messages.Decode(&message) != nil {
			return
		}
		go func() {
			if reply := r.answer(ctx, message); reply == nil {
				hangUp()
			} else {
				_, _ = outside.Write(reply) // the client may have left
			}
		}()
	}
}

// answer returns nil where the connection is to be cut.
func (r relay) answer(ctx context.Context, message []byte) (reply []byte) {
	defer func() {
		if cause := recover(); cause != nil && cause != any(http.ErrAbortHandler) {
			panic(cause)
		}
	}()
	var call struct {
		ID     json.RawMessage
		Method string
		Params []json.RawMessage
	}
	if json.Unmarshal(message, &call) != nil {
		return nil
	}
	handler, method := r.plain, http.MethodGet
	if call.Method == "transact" {
		handler = r.transact
	}
	if slices.ContainsFunc(call.Params, isWrite) {
		method = http.MethodPost
	}
	recorder := httptest.NewRecorder()
	handler.ServeHTTP(recorder, httptest.NewRequestWithContext(ctx, method, NorthboundPath, bytes.NewReader(message)))
	switch {
	case recorder.Code == http.StatusBadRequest:
		return fmt.Appendf(nil, `{"id": %s, "error": null, "result": [{"error": "constraint violation", "details": "ruled out"}]}`, call.ID)
	case recorder.Code == http.StatusOK && json.Valid(recorder.Body.Bytes()):
		return recorder.Body.Bytes()
	}
	return nil
}

func isWrite(parameter json.RawMessage) bool {
	var operation struct{ Op string }
	return json.Unmarshal(parameter, &operation) == nil && operation.Op != "select"
}
