package simulator

import (
	"os"
	"path/filepath"
	"strings"
)

// Env returns the KEY=value settings that point the provider at the simulator, and the limited account.
func (s *Simulator) Env() []string {
	return []string{
		"ZVIRT_URL=" + s.URL,
		"ZVIRT_USERNAME=" + s.Username,
		"ZVIRT_PASSWORD=" + s.Password,
		"ZVIRT_CA_FILE=" + s.CAFile,
		"ZVIRT_OVN_NORTHBOUND=" + s.SDN.Northbound,
		"ZVIRT_OVN_CERT_FILE=" + s.OVNCertFile,
		"ZVIRT_OVN_KEY_FILE=" + s.OVNKeyFile,
		"ZVIRT_SIM_LIMITED_USERNAME=" + s.LimitedUsername,
		"ZVIRT_SIM_LIMITED_PASSWORD=" + s.LimitedPassword,
	}
}

// WriteEnv writes Env to path in one rename, so that whoever waits for the
// file never reads half of it.
func (s *Simulator) WriteEnv(path string) error {
	draft := path + ".tmp"
	if err := os.WriteFile(draft, []byte(strings.Join(s.Env(), "\n")+"\n"), 0o600); err != nil {
		return err
	}
	return os.Rename(draft, path)
}

func (s *Simulator) writeFile(name string, content []byte) (string, error) {
	path, err := filepath.Abs(filepath.Join(s.dir, name))
	if err != nil {
		return "", err
	}
	return path, os.WriteFile(path, content, 0o600)
}
