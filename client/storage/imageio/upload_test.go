package imageio

import (
	"bytes"
	"errors"
	"io"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestUploadSendsDataAndZeroesHoles(t *testing.T) {
	for name, c := range map[string]struct {
		runs []int
		want []string
	}{
		"odd size":         {[]int{513}, []string{put(0, 513)}},
		"dense":            {[]int{16*mib + 1}, []string{put(0, 8*mib), put(8*mib, 8*mib), put(16*mib, 1)}},
		"only zeros":       {[]int{0, mib + 7}, []string{zero(0, mib+7)}},
		"hole in between":  {[]int{mib, mib, 5}, []string{put(0, mib), zero(mib, mib), put(2*mib, 5)}},
		"short hole":       {[]int{mib, 960 * kib, 5}, []string{put(0, mib+960*kib+5)}},
		"unaligned hole":   {[]int{1, 2 * mib, 1}, []string{put(0, 64*kib), zero(64*kib, 2*mib-64*kib), put(2*mib, 2)}},
		"hole at each end": {[]int{0, mib, mib, 3}, []string{zero(0, mib), put(mib, mib), zero(2*mib, 3)}},
		"long hole":        {[]int{0, 129 * mib}, []string{zero(0, 128*mib), zero(128*mib, mib)}},
	} {
		t.Run(name, func(t *testing.T) {
			image := layout(c.runs...)
			s := serve(t, len(image))
			if err := s.upload(t, patient, image); err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(append(c.want, flush), s.executed); diff != "" {
				t.Error(diff)
			}
			if !bytes.Equal(s.disk, image) {
				t.Error("the disk differs from the image")
			}
		})
	}
}

func TestAServiceWithoutFeaturesGetsEveryByte(t *testing.T) {
	image := layout(1, 2*mib-1)
	s := serve(t, len(image))
	s.features = "[]"
	if err := s.upload(t, patient, image); err != nil || !bytes.Equal(s.disk, image) {
		t.Errorf("the disk differs from the image: %v", err)
	}
	if diff := cmp.Diff([]string{"put? 0+2097152"}, s.executed); diff != "" {
		t.Error(diff)
	}
}

func TestAnImageThatEndsEarlyFails(t *testing.T) {
	s := serve(t, mib)
	ticket, err := Open(t.Context(), s.Client(), Limits{Stall: patient}, s.ticketURL())
	if err != nil {
		t.Fatal(err)
	}
	if err := ticket.Upload(t.Context(), bytes.NewReader(layout(mib-1)), mib); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("got %v", err)
	}
}
