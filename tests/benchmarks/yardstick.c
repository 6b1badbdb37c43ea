/* Q-learning, Sarsa and linear TD(0) as plain C, on a deterministic world.
   It draws the same random numbers as our kernels, so that the tables must come out equal. */
#include <stdint.h>

#ifndef ACTIONS
#define ACTIONS 4
#endif

static inline uint64_t random_bits(uint64_t *rng) {
    uint64_t bits = *rng += 0x9E3779B97F4A7C15u;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9u;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBu;
    return bits ^ bits >> 31;
}

static inline double largest(const double *row) {
    double best = row[0];
    for (int action = 1; action < ACTIONS; action++) best = row[action] > best ? row[action] : best;
    return best;
}

static inline unsigned choose(const double *row, double epsilon, uint64_t *rng) {
    uint64_t bits = random_bits(rng), low = bits & 0xFFFFFFFFu;
    if ((int64_t)(bits >> 32) * 0x1p-32 < epsilon) return low * ACTIONS >> 32;
    double best = largest(row);
    unsigned action = 0, ties = 0;
    while (row[action] != best) action++;
    for (int other = 0; other < ACTIONS; other++) ties += row[other] == best;
    if (ties > 1)
        for (unsigned skips = low * ties >> 32; skips;) skips -= row[++action] == best;
    return action;
}

#define ARGUMENTS                                                                                \
    double *restrict q, const uint32_t *next_state, const double *reward, const uint8_t *ends,   \
        uint32_t start, double alpha, double epsilon, double gamma, int64_t cap, uint64_t rng,   \
        int64_t steps

static inline void learn(int sarsa, ARGUMENTS) {
    while (steps) {
        random_bits(&rng); /* the draw among the starts */
        uint64_t state = start, action = choose(q + state * ACTIONS, epsilon, &rng);
        for (int64_t length = 1;; length++) {
            uint64_t pair = state * ACTIONS + action;
            state = next_state[pair];
            double *row = q + state * ACTIONS, future = 0;
            if (!ends[pair]) future = sarsa ? row[action = choose(row, epsilon, &rng)] : largest(row);
            q[pair] += alpha * (reward[pair] + gamma * future - q[pair]);
            if (!--steps || ends[pair] || length == cap) break;
            if (!sarsa) action = choose(row, epsilon, &rng);
        }
    }
}

void q_learning(ARGUMENTS) {
    learn(0, q, next_state, reward, ends, start, alpha, epsilon, gamma, cap, rng, steps);
}

void sarsa(ARGUMENTS) {
    learn(1, q, next_state, reward, ends, start, alpha, epsilon, gamma, cap, rng, steps);
}

#ifdef ACTIVE /* the features that a state has: their values if DENSE, or else their ids */
#define FEATURE(state, slot) (DENSE ? slot : ids[state * ACTIVE + slot])
#define X(state, slot) (DENSE ? x[state * ACTIVE + slot] : 1)

static inline double value(const double *w, const uint32_t *ids, const double *x, uint64_t state) {
    double total = 0;
    for (int slot = 0; slot < ACTIVE; slot++) total += w[FEATURE(state, slot)] * X(state, slot);
    return total;
}

void td0(double *restrict w, const uint32_t *ids, const double *x, const uint32_t *next_state,
         const double *reward, const uint8_t *ends, const uint32_t *starts, double alpha,
         double gamma, int64_t start_count, int64_t cap, uint64_t rng, int64_t steps) {
    while (steps) {
        uint64_t state = starts[(random_bits(&rng) & 0xFFFFFFFFu) * start_count >> 32];
        for (int64_t length = 1;; length++) {
            uint64_t pair = state * ACTIONS + ((random_bits(&rng) >> 32) * ACTIONS >> 32);
            double future = ends[pair] ? 0 : value(w, ids, x, next_state[pair]);
            double change = alpha * (reward[pair] + gamma * future - value(w, ids, x, state));
            for (int slot = 0; slot < ACTIVE; slot++)
                w[FEATURE(state, slot)] += change * X(state, slot);
            state = next_state[pair];
            if (!--steps || ends[pair] || length == cap) break;
        }
    }
}
#endif
