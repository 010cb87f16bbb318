package simulator

import (
	"net/http"
	"sync/atomic"
	"time"
)

// Restart takes the engine away at once, and ends its sessions. For one stage each, connections are refused and then
// requests get the HTML pages 503, 404 and 500. Guests and tasks go on. The channel tells when the engine is back.
func (s *Simulator) Restart(stage time.Duration) <-chan error {
	pages := []int{http.StatusServiceUnavailable, http.StatusNotFound, http.StatusInternalServerError}
	var shown atomic.Int64
	for _, page := range pages {
		during := func(r Request) bool { return !r.SDN && shown.Load() == int64(page) }
		s.Inject(Fault{Match: Match{Func: during}, Refuse: HTMLPage(page)})
	}
	shown.Store(int64(pages[0]))
	s.front.hangUp()
	s.ExpireTokens()

	back := make(chan error, 1)
	go func() {
		s.sleep(stage)
		err := s.front.listen()
		for _, page := range pages {
			shown.Store(int64(page))
			s.sleep(stage)
		}
		shown.Store(0)
		back <- err
	}()
	return back
}
