// Left-to-right word HMMs: training, forced alignment and recognition.
#pragma once

#include "sayso/hmm/adapt.hpp"
#include "sayso/hmm/alignment.hpp"
#include "sayso/hmm/forward_backward.hpp"
#include "sayso/hmm/network.hpp"
#include "sayso/hmm/profile.hpp"
#include "sayso/hmm/reestimate.hpp"
#include "sayso/hmm/state_graph.hpp"
#include "sayso/hmm/train.hpp"
#include "sayso/hmm/viterbi.hpp"
#include "sayso/hmm/word_model.hpp"
#include "sayso/hmm/word_models.hpp"
