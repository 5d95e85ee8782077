/* The one judge of every drag. It alone knows of precedence, stickiness, Tab and explain. */
#ifndef DT_SOLVE_JUDGE_H
#define DT_SOLVE_JUDGE_H

#include "solve/proposal.h"

typedef struct dt_ruling {
    dt_proposal winner;
    bool pin_lost; /* What Tab chose was looked for, and is out of reach. */
} dt_ruling;

detent_result detent__judge(const dt_solver *solver, const dt_query *query, dt_ruling *ruling);

/* The elements, on or off, among whose candidates a drag with these settings can stick and step. */
uint32_t detent__judge_steppable(const dt_solver *solver, const detent_settings *settings);

/* Tab: the candidate after `present`, or the first. Nothing if none is in reach. */
detent_result detent__judge_next(const dt_solver *solver, const dt_query *query, const dt_target *present,
                                 dt_snap_candidate *next);

/* Reports each candidate of the elements that are on, magnet or no magnet, with its verdict. */
detent_result detent__judge_explain(const dt_solver *solver, const dt_query *query,
                                    const dt_snap_candidate *winner, detent_candidate_callback report,
                                    void *user);

#endif
