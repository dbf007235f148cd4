// The keys that each type of gate takes in lens.yaml.
#pragma once

#include <string>
#include <vector>

#include "lens/lens.h"

namespace dst::lens {

// What is wrong with the gate as written, one message a fault.
std::vector<std::string> faults_in(const Gate& gate);

// A key's value, else its default, else nothing.
std::string setting(const Gate& gate, const std::string& key);

// NaN, which passes no threshold, if it is not a number.
double number_setting(const Gate& gate, const std::string& key);

}  // namespace dst::lens
