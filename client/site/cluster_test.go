package site

import "testing"

func TestCoresAsTheSchedulerCountsThem(t *testing.T) {
	for name, c := range map[string]struct {
		cluster       Cluster
		threads, want int64
	}{
		"cores":             {Cluster{}, 2, 8},
		"threads":           {Cluster{ThreadsAsCores: true}, 2, 16},
		"threads not shown": {Cluster{ThreadsAsCores: true}, 0, 8},
	} {
		if got := c.cluster.CoresOf(Host{Sockets: 2, Cores: 4, Threads: c.threads}); got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}
