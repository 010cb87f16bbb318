package transport

import (
	"context"
	"html"
	"regexp"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-log/tflog"
)

const (
	maxLoggedBody = 64 << 10
	maxExcerpt    = 300
)

// secretElements hold passwords, scripts or tickets. The OVF in "configuration"
// and the files in "payloads" repeat the first two.
var secretElements = func() []*regexp.Regexp {
	var patterns []*regexp.Regexp
	for _, name := range []string{
		"configuration", "payloads", "root_password", "password", "custom_script",
		"windows_license_key", "transfer_url", "proxy_url", "signed_ticket",
	} {
		patterns = append(patterns, regexp.MustCompile(`(?s)(<`+name+`(?:\s[^>]*)?>).*?(</`+name+`>|\z)`))
	}
	return patterns
}()

var markup = regexp.MustCompile(`(?is)<(?:style|script)\b.*?</(?:style|script)>|<[^>]*>`)

func mask(body []byte) string {
	text := string(body[:min(len(body), maxLoggedBody)])
	for _, element := range secretElements {
		text = element.ReplaceAllString(text, "${1}***${2}")
	}
	return text
}

// Excerpt is the start of a page or plain reply as one line of text, fit for a message.
func Excerpt(body []byte) string {
	words := strings.Fields(html.UnescapeString(markup.ReplaceAllString(mask(body), " ")))
	text := []rune(strings.Join(words, " "))
	if len(text) > maxExcerpt {
		return string(text[:maxExcerpt]) + "..."
	}
	return string(text)
}

var passwordOnwards = regexp.MustCompile(`(?s)(password(?:=|\\?["']\s*:)).*`)

// WithoutPassword guards against a reply that repeats a sign-in request. It drops all that follows
// the field's name, since the password itself may come back escaped or cut short.
func WithoutPassword(text string) string { return passwordOnwards.ReplaceAllString(text, "${1}***") }

// loggedBody is masked only when a logger really writes it.
type loggedBody struct {
	body   []byte
	secret bool
}

func (b loggedBody) String() string {
	if b.secret {
		return "***"
	}
	return mask(b.body)
}

func (b loggedBody) MarshalText() ([]byte, error) { return []byte(b.String()), nil }

func logRequest(ctx context.Context, request Request) {
	fields := map[string]any{"method": request.Method, "url": request.URL, "body": loggedBody{request.Body, request.Secret}}
	if id := request.Header.Get("Correlation-Id"); id != "" {
		fields["correlation_id"] = id
	}
	tflog.Debug(ctx, "HTTP request", fields)
}

func logResponse(ctx context.Context, request Request, response *Response, err error, took time.Duration) {
	fields := map[string]any{"method": request.Method, "url": request.URL, "took": took.String()}
	if err != nil {
		fields["error"] = err.Error()
	} else {
		fields["status"], fields["body"] = response.Status, loggedBody{response.Body, request.Secret}
	}
	tflog.Debug(ctx, "HTTP response", fields)
}
