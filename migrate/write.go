package migrate

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// Write makes every change or none. A file keeps its permissions, and a symbolic link stays a link.
func (r *Result) Write() error {
	return write(r.Changes, os.Rename)
}

// replacement holds both texts of a file ready beside it, so that going forward and going back are each one rename.
type replacement struct{ target, before, after string }

func write(changes []Change, rename func(from, to string) error) error {
	staged := make([]replacement, len(changes))
	defer func() {
		for _, s := range staged {
			os.Remove(s.before)
			os.Remove(s.after)
		}
	}()
	for i, c := range changes {
		if err := staged[i].stage(c); err != nil {
			return fmt.Errorf("cannot write %s, so no file was changed: %w", c.Path, err)
		}
	}
	for i, s := range staged {
		if err := rename(s.after, s.target); err != nil {
			failures := []error{fmt.Errorf("cannot replace %s, so the other files were put back: %w", s.target, err)}
			for j, done := range staged[:i] {
				if err := rename(done.before, done.target); err != nil {
					failures = append(failures, fmt.Errorf("except %s, whose old text is in %s: %w", done.target, done.before, err))
					staged[j].before = ""
				}
			}
			return errors.Join(failures...)
		}
	}
	return nil
}

func (s *replacement) stage(c Change) (err error) {
	if s.target, err = filepath.EvalSymlinks(c.Path); err != nil {
		return err
	}
	current, err := os.ReadFile(s.target)
	if err != nil {
		return err
	}
	if string(current) != c.Before {
		return errors.New("it was edited after it was read; run the command again")
	}
	if s.before, err = writeBeside(s.target, c.Before); err != nil {
		return err
	}
	s.after, err = writeBeside(s.target, c.After)
	return err
}

// writeBeside returns the name of the file that it made, even with an error.
func writeBeside(path, text string) (string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return "", err
	}
	temp, err := os.CreateTemp(filepath.Dir(path), ".zvirt-migrate-*")
	if err != nil {
		return "", err
	}
	_, err = temp.WriteString(text)
	return temp.Name(), errors.Join(err, temp.Chmod(info.Mode().Perm()), temp.Sync(), temp.Close())
}
