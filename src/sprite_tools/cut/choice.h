/* Which of a photograph's clouds a person would pick. */
#ifndef BILLOW_CUT_CHOICE_H
#define BILLOW_CUT_CHOICE_H

#include "sprite_tools/cut/close_up.h"

typedef enum verdict {
    WHOLE,
    TOO_SMALL,
    CUT_BY_GROUND,
    CUT_BY_FRAME,
    JOINED,
    FLAT,
    FAINT,
    GLARE,
    SHAPELESS,
    WIRED,
    OUTDONE,
    EMPTY,
    VERDICTS
} verdict;

typedef struct judged {
    candidate cloud;
    float quality;
    verdict verdict;
    bool merged; /* it is the subject, but together with cloud that runs on out of the frame */
} judged;

/* The whole ones come first, and the best of those. */
typedef struct choice {
    judged clouds[MAX_CANDIDATES];
    int count;
} choice;

/* Fills in the chart's LABEL. `pixel_size` is that of the chart, in the photograph's pixels. */
billow_status billow_choose_clouds(const canvas *chart, float exposure, float pixel_size, choice *chosen,
                                   billow_error *error);

/* Second looks at a whole one: beside the best, and at the outline that its close-up gave. */
verdict billow_judge_spare(const judged *spare, const judged *best);
verdict billow_judge_outline(const judged *unaided, const close_up *view, float own_share, bool overcast, bool spare);

/* A few words for a list, and a sentence for a photograph of which it is the main fault. */
const char *billow_verdict_reason(verdict fault);
const char *billow_verdict_advice(verdict fault);

#endif
