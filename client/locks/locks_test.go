package locks

import (
	"context"
	"errors"
	"testing"
	"time"
)

func TestOnlyTheSameTypeAndIDWait(t *testing.T) {
	type vm struct{}
	type disk struct{}
	var table Table
	unlock, err := Lock[vm](t.Context(), &table, "a")
	if err != nil {
		t.Fatal(err)
	}
	soon, cancel := context.WithTimeout(t.Context(), 10*time.Second)
	defer cancel()
	if _, err := Lock[disk](soon, &table, "a"); err != nil {
		t.Errorf("another type waits: %v", err)
	}
	if _, err := Lock[vm](soon, &table, "b"); err != nil {
		t.Errorf("another id waits: %v", err)
	}
	cause := errors.New("out of time")
	brief, cancel := context.WithTimeoutCause(t.Context(), time.Millisecond, cause)
	defer cancel()
	if _, err := Lock[vm](brief, &table, "a"); !errors.Is(err, cause) {
		t.Errorf("a wait for a held lock ends with %v", err)
	}
	unlock()
	if _, err := Lock[vm](soon, &table, "a"); err != nil {
		t.Errorf("a released lock waits: %v", err)
	}
}

func TestWaitForSeveralHoldsNone(t *testing.T) {
	type vm struct{}
	var table Table
	soon, cancel := context.WithTimeout(t.Context(), 10*time.Second)
	defer cancel()
	unlockSecond, _ := Lock[vm](soon, &table, "b")
	both := make(chan error)
	go func() {
		_, err := Lock[vm](soon, &table, "a", "b")
		both <- err
	}()
	time.Sleep(patience / 4)
	unlockFirst, err := Lock[vm](soon, &table, "a")
	if err != nil {
		t.Fatalf("the first lock is held during the wait for the second: %v", err)
	}
	unlockFirst()
	unlockSecond()
	if err := <-both; err != nil {
		t.Errorf("free locks wait: %v", err)
	}
}
