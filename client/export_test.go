package client

// SpendPollTurns makes the next round wait about a second, which is time for all to join it.
func SpendPollTurns(c *Client) {
	for range pollRate + pollBurst {
		c.poller.limiter.Reserve()
	}
}

// PollTurns is how many turns the polls have taken.
func PollTurns(c *Client) int { return int(c.poller.turns.Load()) }
