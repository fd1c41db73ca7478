program rod
  use diffusion
  use budget
  implicit none
  real :: heat(1000), flux(999)
  integer :: step
  heat = 0
  heat(500) = 1
  !$acc data copy(heat) create(flux)
  do step = 1, 100
    call diffuse(heat, flux)
    call report(step, heat)
  end do
  !$acc end data
end program rod
