// Error rates, detection costs, confidence intervals and thresholds, from scores alone.
#pragma once

#include "sayso/evaluation/bootstrap.hpp"
#include "sayso/evaluation/cllr.hpp"
#include "sayso/evaluation/det.hpp"
#include "sayso/evaluation/detection_cost.hpp"
#include "sayso/evaluation/equal_error_rate.hpp"
#include "sayso/evaluation/false_accept_curve.hpp"
#include "sayso/evaluation/per_speaker.hpp"
#include "sayso/evaluation/roc.hpp"
#include "sayso/evaluation/sorted_scores.hpp"
