package contract

import (
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"time"
)

var sessionClauses = []clause{
	about("signing in and out", signingInAndOut),
	about("signing out during a request", signingOutDuringRequest),
	about("refused sign-in", refusedSignIn),
}

// form posts to the sign-in service, and expects JSON that matches a pattern. It shows no token.
func (s *script) form(path string, form url.Values, status int, pattern string) []string {
	got, err := s.sendForm(s.ctx, path, form)
	if err != nil {
		s.abort(fmt.Sprintf("POST %s: %v", path, err))
	}
	match := regexp.MustCompile(pattern).FindStringSubmatch(got.body)
	if got.status != status || match == nil {
		s.abort(fmt.Sprintf("POST %s: want %d with %s, got %s", path, status, pattern, got))
	}
	s.met = append(s.met, exchange{method: http.MethodPost, path: path})
	return match
}

// newSession is the same script with a session of its own, which it may end.
func (s *script) newSession() *script {
	token := s.form(tokenPath, loginForm(s.site.Username, s.site.Password), 200, `"access_token"\s*:\s*"(.+?)"`)[1]
	return &script{s.engine, s.progress, token}
}

func (s *script) signOut() { s.form(logoutPath, logoutForm(s.token), 200, `^\{\s*\}\s*$`) }

func signingInAndOut(s *script) {
	second := s.newSession()
	second.get("").gives(200, "summary", "product_info/version/major=4", "product_info/version/full_version")

	second.signOut()
	second.get("/vms/{missing}").givesText(401, "text/html", "")
	second.post("/tags", `<tag><name>{name}</name></tag>`).givesText(401, "text/html", "")
	s.get("/tags").gives(200, "!tag[name={name}]") // so it is safe to send again, and the first session lives on
	second.signOut()

	stranger := &script{s.engine, s.progress, "never-issued"}
	stranger.get("").givesText(401, "text/html", "")
}

// signingOutDuringRequest ends a session after the engine has let a request in, and before it has the body.
func signingOutDuringRequest(s *script) {
	second := s.newSession()
	second.get("").gives(200)
	write := second.post("/tags", `<tag><name>{name}</name></tag>`)
	write.beforeBody = func() {
		// A front end asks for the body before the engine has seen the token.
		time.Sleep(200 * time.Millisecond)
		_, _ = s.sendForm(s.ctx, logoutPath, logoutForm(second.token)) // if it fails, the write's reply differs
	}
	s.meanwhile(func() { write.refused(400, "User is not logged in.") })
	s.get("/tags").gives(200, "!tag[name={name}]")
}

// refusedSignIn names no account that exists, since a few wrong passwords lock one.
func refusedSignIn(s *script) {
	s.form(tokenPath, loginForm(s.expand("{name}@no-such-profile"), "wrong"), 400,
		`^\{\s*"error_code"\s*:\s*"access_denied"\s*,\s*"error"\s*:\s*"Cannot authenticate user .*No valid profile`)
}
