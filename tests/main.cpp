#define BOOST_TEST_MODULE sayso
#include <boost/test/unit_test.hpp>
